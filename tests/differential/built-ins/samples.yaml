# Sound objects for the fuzzer to start from. Each gets a name, and `POD` stands for one of the Pods' specs.
- apiVersion: v1
  kind: Pod
  spec:
    containers: [{ name: web, image: nginx }]
- apiVersion: v1
  kind: Pod
  metadata: { labels: { app: web } }
  spec:
    serviceAccountName: web
    initContainers: [{ name: setup, image: busybox, restartPolicy: Always }]
    containers:
      - name: web
        image: nginx:1
        ports: [{ name: http, containerPort: 80 }]
        env: [{ name: A, value: b }, { name: IP, valueFrom: { fieldRef: { fieldPath: status.podIP } } }]
        resources: { limits: { cpu: 1, memory: 1Gi }, requests: { cpu: 100m }, claims: [{ name: gpu }] }
        volumeMounts: [{ name: data, mountPath: /data, readOnly: true }]
        readinessProbe: { httpGet: { port: http } }
        securityContext: { allowPrivilegeEscalation: false }
    volumes: [{ name: data, configMap: { name: web } }, { name: disk, persistentVolumeClaim: { claimName: disk } }]
    resourceClaims: [{ name: gpu, resourceClaimName: gpu }]
    tolerations: [{ key: app, operator: Exists }]
- apiVersion: v1
  kind: Pod
  metadata: { labels: { app: web } }
  spec:
    hostNetwork: true
    containers: [{ name: web, image: nginx, ports: [{ containerPort: 80, hostPort: 80 }] }]
    resources: { limits: { cpu: 2, memory: 2Gi } }
    topologySpreadConstraints:
      - {
          maxSkew: 1,
          topologyKey: zone,
          whenUnsatisfiable: DoNotSchedule,
          labelSelector: { matchLabels: { app: web } },
        }
- { apiVersion: v1, kind: PodTemplate, template: { spec: POD } }
- apiVersion: v1
  kind: ReplicationController
  spec: { template: &template { metadata: { labels: { app: web } }, spec: POD } }
- {
    apiVersion: apps/v1,
    kind: Deployment,
    spec: &workload { selector: { matchLabels: { app: web } }, template: *template },
  }
- { apiVersion: apps/v1, kind: ReplicaSet, spec: *workload }
- { apiVersion: apps/v1, kind: DaemonSet, spec: *workload }
- apiVersion: apps/v1
  kind: StatefulSet
  spec:
    <<: *workload
    volumeClaimTemplates:
      - metadata: { name: state }
        spec: &claim { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } }
- { apiVersion: batch/v1, kind: Job, spec: { template: *template } }
- apiVersion: batch/v1
  kind: Job
  spec: &indexed
    completionMode: Indexed
    completions: 5
    backoffLimitPerIndex: 1
    successPolicy: { rules: [{ succeededIndexes: 0-2 }] }
    podFailurePolicy: { rules: [{ action: FailJob, onExitCodes: { operator: In, values: [1, 2] } }] }
    template: *template
- { apiVersion: batch/v1, kind: Job, spec: { <<: *workload, manualSelector: true, suspend: true } }
- {
    apiVersion: batch/v1,
    kind: CronJob,
    spec: { schedule: '0 * * * *', jobTemplate: { spec: { template: *template } } },
  }
- { apiVersion: batch/v1, kind: CronJob, spec: { schedule: '@daily', jobTemplate: { spec: *indexed } } }
- { apiVersion: v1, kind: Service, spec: { selector: { app: web }, ports: [{ name: http, port: 80 }] } }
- { apiVersion: v1, kind: Service, spec: { clusterIP: None } }
- { apiVersion: v1, kind: Service, spec: { type: ExternalName, externalName: example.com } }
- { apiVersion: v1, kind: Service, spec: { type: LoadBalancer, externalTrafficPolicy: Local, ports: [{ port: 80 }] } }
- { apiVersion: v1, kind: Endpoints, subsets: [{ addresses: [{ ip: 192.0.2.1 }], ports: [{ port: 80 }] }] }
- apiVersion: discovery.k8s.io/v1
  kind: EndpointSlice
  addressType: IPv4
  endpoints: [{ addresses: [192.0.2.1] }]
  ports: [{ port: 80 }]
- apiVersion: networking.k8s.io/v1
  kind: Ingress
  spec:
    rules:
      - host: example.com
        http: { paths: [{ path: /, pathType: Prefix, backend: { service: { name: web, port: { number: 80 } } } }] }
- { apiVersion: networking.k8s.io/v1, kind: IngressClass, spec: { controller: example.com/ingress } }
- apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  spec: { ingress: [{ from: [{ ipBlock: { cidr: 192.0.2.0/24 } }], ports: [{ port: 80 }] }] }
- { apiVersion: v1, kind: ConfigMap, data: { app: web } }
- { apiVersion: v1, kind: ConfigMap, immutable: true, data: { app: web } }
- { apiVersion: v1, kind: Secret, immutable: true, stringData: { password: web } }
- { apiVersion: v1, kind: Secret, type: kubernetes.io/dockerconfigjson, data: { .dockerconfigjson: e30= } }
- { apiVersion: v1, kind: ServiceAccount }
- { apiVersion: v1, kind: Namespace }
- {
    apiVersion: rbac.authorization.k8s.io/v1,
    kind: Role,
    rules: [{ apiGroups: [''], resources: [pods], verbs: [get] }],
  }
- {
    apiVersion: rbac.authorization.k8s.io/v1,
    kind: ClusterRole,
    rules: [{ nonResourceURLs: [/healthz], verbs: [get] }],
  }
- apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  roleRef: { kind: Role, name: web }
  subjects: [{ kind: User, name: web }]
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  roleRef: { kind: ClusterRole, name: web }
  subjects: [{ kind: ServiceAccount, name: web, namespace: web }]
- apiVersion: autoscaling/v1
  kind: HorizontalPodAutoscaler
  spec: &scaling { scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }, maxReplicas: 3 }
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  spec:
    <<: *scaling
    metrics:
      - { type: Resource, resource: { name: cpu, target: { type: Utilization, averageUtilization: 50 } } }
      - { type: External, external: { metric: { name: queue }, target: { type: Value, value: 5 } } }
- { apiVersion: policy/v1, kind: PodDisruptionBudget, spec: { minAvailable: 1 } }
- { apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, value: 10 }
- { apiVersion: node.k8s.io/v1, kind: RuntimeClass, handler: runc }
- { apiVersion: v1, kind: ResourceQuota, spec: { hard: { pods: 5 }, scopes: [BestEffort] } }
- { apiVersion: v1, kind: LimitRange, spec: { limits: [{ type: Container, max: { cpu: 2 }, min: { cpu: 100m } }] } }
- { apiVersion: v1, kind: PersistentVolumeClaim, spec: *claim }
- apiVersion: v1
  kind: PersistentVolume
  spec: { accessModes: [ReadWriteOnce], capacity: { storage: 1Gi }, csi: { driver: example.com, volumeHandle: a } }
- { apiVersion: storage.k8s.io/v1, kind: StorageClass, provisioner: example.com/disk }
- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  spec: { group: example.com, version: v1, groupPriorityMinimum: 100, versionPriority: 10 }
