# Ordinary manifests of built-in kinds. The server accepts each; builtin.test.mjs changes them one value at a time.
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: default, labels: {app: web}, annotations: {note: hi}, finalizers: [example.com/keep]}
spec:
  hostAliases: [{ip: 10.1.1.1, hostnames: [db]}]
  securityContext: {runAsUser: 1000, sysctls: [{name: net.core.somaxconn, value: "1024"}], seccompProfile: {type: RuntimeDefault}}
  tolerations: [{key: spot, operator: Exists, effect: NoSchedule}]
  topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway, labelSelector: {}}]
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: os, operator: In, values: [linux]}]}]}
      preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {matchExpressions: [{key: ssd, operator: Exists}]}}]
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, podAffinityTerm: {topologyKey: host, labelSelector: {matchLabels: {app: web}}}}]
  containers:
    - name: web
      image: web:1
      imagePullPolicy: Always
      args: [--verbose]
      env:
        - {name: MODE, value: fast}
        - {name: KEY, valueFrom: {secretKeyRef: {name: keys, key: main}}}
        - {name: CPU, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1m}}}
      ports: [{containerPort: 80, name: http, protocol: TCP}]
      resources: {requests: {cpu: 0.5, memory: 64Mi}, limits: {cpu: 1}}
      readinessProbe: {httpGet: {port: http, httpHeaders: [{name: Accept, value: text}]}}
      lifecycle: {preStop: {sleep: {seconds: 5}}}
      volumeMounts: [{name: settings, mountPath: /etc/web, readOnly: true}]
  volumes:
    - {name: settings, configMap: {name: settings, defaultMode: 420, items: [{key: a, path: a}]}}
    - {name: scratch, emptyDir: {sizeLimit: 1Gi}}
    - {name: san, iscsi: {targetPortal: "10.0.0.1:3260", iqn: "iqn.2001-04.com.example:disk", lun: 0}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 25%, maxUnavailable: 1}}
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}, creationTimestamp: null}, spec: {containers: [{name: web, image: "web:1"}]}}
status: {conditions: [{type: Available, status: "True", lastUpdateTime: "2024-01-02T03:04:05Z"}]}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  serviceName: db
  selector: {matchLabels: {app: db}}
  template: {metadata: {labels: {app: db}}, spec: {containers: [{name: db, image: "db:1"}]}}
  volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
status: {replicas: 0}
---
apiVersion: apps/v1
kind: ControllerRevision
metadata: {name: db-1}
revision: 1
data: {spec: {anything: [1]}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: nightly}
spec:
  schedule: 0 3 * * *
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget, status: "True"}]}]}
      template: {spec: {restartPolicy: Never, containers: [{name: job, image: "job:1"}]}}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {type: ClusterIP, selector: {app: web}, ports: [{port: 80, targetPort: 8080, protocol: TCP}]}
---
apiVersion: v1
kind: Secret
metadata: {name: keys}
data: {main: c2VjcmV0}
stringData: {other: plain}
---
apiVersion: v1
kind: ConfigMap
metadata: {generateName: settings-, ownerReferences: [{apiVersion: v1, kind: Pod, name: web, uid: "1"}]}
data: {a: "1"}
immutable: true
---
apiVersion: v1
kind: LimitRange
metadata: {name: limits}
spec: {limits: [{type: Container, max: {cpu: "2"}}]}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: disk}
spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], csi: {driver: disk.example.com, volumeHandle: one}}
---
apiVersion: v1
kind: Event
metadata: {name: "web.17a:Started"}
involvedObject: {kind: Pod, name: web, namespace: default}
firstTimestamp: "2024-01-02T03:04:05Z"
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: leader}
spec: {holderIdentity: web, renewTime: "2024-01-02T03:04:05.000000Z"}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: "system:Web readers"}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
subjects: [{kind: ServiceAccount, name: web, namespace: default}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: reader}
rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web}
spec:
  rules: [{host: example.com, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: web}
spec: {podSelector: {}, policyTypes: [Ingress], ingress: [{from: [{ipBlock: {cidr: 10.0.0.0/8}}], ports: [{port: 80}]}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: web}
addressType: IPv4
endpoints: [{addresses: [10.1.2.3]}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  maxReplicas: 5
  metrics: [{type: Resource, resource: {name: memory, target: {type: AverageValue, averageValue: 1Gi}}}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec: {minAvailable: 50%, selector: {matchLabels: {app: web}}}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 1000
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: disk.example.com}
spec: {attachRequired: false, tokenRequests: [{audience: vault}]}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: gpu}
spec: {spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu.example.com}}]}}}
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1.metrics.example.com}
spec: {group: metrics.example.com, version: v1, groupPriorityMinimum: 100, versionPriority: 10}
---
apiVersion: authorization.k8s.io/v1
kind: SelfSubjectAccessReview
spec: {resourceAttributes: {verb: get, resource: pods}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: inject}
webhooks:
  - name: inject.example.com
    clientConfig: {service: {name: inject, namespace: default, path: /mutate, port: 443}, caBundle: Y2E=}
    sideEffects: None
    admissionReviewVersions: [v1, v1beta1]
    failurePolicy: Ignore
    matchPolicy: Exact
    reinvocationPolicy: Never
    timeoutSeconds: 5
    rules: [{operations: [CREATE, UPDATE], apiGroups: ["", apps], apiVersions: [v1], resources: [pods, pods/log, jobs], scope: "*"}]
    namespaceSelector: {matchLabels: {inject: "yes"}, matchExpressions: [{key: tier, operator: NotIn, values: [system]}]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: check}
webhooks:
  - name: check.example.com
    clientConfig: {url: "https://example.com/check"}
    sideEffects: NoneOnDryRun
    admissionReviewVersions: [v1]
    objectSelector: {matchExpressions: [{key: skip, operator: DoesNotExist}]}
