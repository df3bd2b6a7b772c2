# What a person writes for each built-in kind, by apiVersion. The schemas leave out most of what the server demands.
# Text in angle brackets is a place to fill in, and equal places are filled together. Numbers are places too.
parts:
  - &name {name: <example>}
  - &app {app: <example>}
  - &containers [{name: <main>, image: <nginx>}]
  - &pod {metadata: {labels: *app}, spec: {containers: *containers}}
  - &workload {metadata: *name, spec: {selector: {matchLabels: *app}, template: *pod}}
  - &job {template: {spec: {restartPolicy: <Never>, containers: [{name: <main>, image: <busybox>}]}}}
  - &rules [{apiGroups: [<apps>], apiVersions: [<v1>], operations: [<CREATE>], resources: [<deployments>]}]
  - &webhooks
    metadata: *name
    webhooks:
      - name: <check.example.com>
        admissionReviewVersions: [v1]
        sideEffects: None
        clientConfig: {service: {namespace: <default>, name: <webhook>}}
        rules: *rules
  - &autoscaler
    metadata: *name
    spec: {scaleTargetRef: {apiVersion: <apps/v1>, kind: <Deployment>, name: <example>}, maxReplicas: 3}
  - &role {metadata: *name, rules: [{apiGroups: [<apps>], resources: [<deployments>], verbs: [<get>]}]}
  - &subjects [{kind: ServiceAccount, name: <reader>, namespace: <default>}]
  - &access {namespace: <default>, verb: <get>, resource: <pods>}
  - &review {spec: {user: <reader>, resourceAttributes: *access}}
  - &devices {devices: {requests: [{name: <gpu>, exactly: {deviceClassName: <gpu.example.com>}}]}}
  - &regarding {kind: <Pod>, namespace: <default>, name: <example>}

v1:
  Binding: {metadata: *name, target: {kind: Node, name: <node>}}
  ConfigMap: {metadata: *name, data: {<key>: <value>}}
  Endpoints: {metadata: *name, subsets: [{addresses: [{ip: <192.0.2.1>}], ports: [{port: 80}]}]}
  Event: {metadata: *name, involvedObject: *regarding}
  LimitRange: {metadata: *name, spec: {limits: [{type: <Container>, max: {memory: <1Gi>}}]}}
  Namespace: {metadata: *name}
  Node: {metadata: *name}
  PersistentVolume:
    metadata: *name
    spec:
      accessModes: [<ReadWriteOnce>]
      capacity: {storage: <1Gi>}
      csi: {driver: <disk.example.com>, volumeHandle: <volume>}
  PersistentVolumeClaim:
    metadata: *name
    spec: {accessModes: [<ReadWriteOnce>], resources: {requests: {storage: <1Gi>}}}
  Pod: {metadata: *name, spec: {containers: *containers}}
  PodTemplate: {metadata: *name, template: *pod}
  ReplicationController: {metadata: *name, spec: {selector: *app, template: *pod}}
  ResourceQuota: {metadata: *name, spec: {hard: {pods: 10}}}
  Secret: {metadata: *name, stringData: {<key>: <value>}}
  Service: {metadata: *name, spec: {selector: *app, ports: [{port: 80}]}}
  ServiceAccount: {metadata: *name}
admissionregistration.k8s.io/v1:
  MutatingAdmissionPolicy:
    metadata: *name
    spec:
      matchConstraints: {resourceRules: *rules}
      reinvocationPolicy: <Never>
      mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: '<Object{}>'}}]
  MutatingAdmissionPolicyBinding: {metadata: *name, spec: {policyName: <example>}}
  MutatingWebhookConfiguration: *webhooks
  ValidatingAdmissionPolicy:
    metadata: *name
    spec: {matchConstraints: {resourceRules: *rules}, validations: [{expression: <object.spec.replicas != 0>}]}
  ValidatingAdmissionPolicyBinding: {metadata: *name, spec: {policyName: <example>, validationActions: [<Deny>]}}
  ValidatingWebhookConfiguration: *webhooks
apiextensions.k8s.io/v1:
  CustomResourceDefinition:
    metadata: {name: <widgets>.<example.com>}
    spec:
      group: <example.com>
      names: {kind: <Widget>, plural: <widgets>}
      scope: <Namespaced>
      versions:
        - name: <v1>
          served: true
          storage: true
          schema:
            openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {<size>: {type: <string>}}}}}
apiregistration.k8s.io/v1:
  APIService:
    metadata: {name: <v1>.<example.com>}
    spec:
      group: <example.com>
      version: <v1>
      groupPriorityMinimum: 1000
      versionPriority: 10
      service: {namespace: <default>, name: <api>}
apps/v1:
  ControllerRevision: {metadata: *name, revision: 1, data: {<key>: <value>}}
  DaemonSet: *workload
  Deployment: *workload
  ReplicaSet: *workload
  StatefulSet: {metadata: *name, spec: {serviceName: <example>, selector: {matchLabels: *app}, template: *pod}}
authentication.k8s.io/v1:
  SelfSubjectReview: {}
  TokenReview: {spec: {token: <token>}}
authorization.k8s.io/v1:
  LocalSubjectAccessReview: *review
  SelfSubjectAccessReview: {spec: {resourceAttributes: *access}}
  SelfSubjectRulesReview: {spec: {namespace: <default>}}
  SubjectAccessReview: *review
autoscaling/v1:
  HorizontalPodAutoscaler: *autoscaler
autoscaling/v2:
  HorizontalPodAutoscaler: *autoscaler
batch/v1:
  CronJob: {metadata: *name, spec: {schedule: <0 * * * *>, jobTemplate: {spec: *job}}}
  Job: {metadata: *name, spec: *job}
certificates.k8s.io/v1:
  CertificateSigningRequest:
    metadata: *name
    spec: {request: <PEM-in-base64>, signerName: <kubernetes.io/kube-apiserver-client>, usages: [<client auth>]}
coordination.k8s.io/v1:
  Lease: {metadata: *name}
discovery.k8s.io/v1:
  EndpointSlice: {metadata: *name, addressType: <IPv4>, endpoints: [{addresses: [<192.0.2.1>]}], ports: [{port: 80}]}
events.k8s.io/v1:
  Event:
    metadata: *name
    eventTime: <2030-01-02T15:04:05.000000Z>
    type: <Normal>
    action: <Start>
    reason: <Started>
    regarding: *regarding
    reportingController: <example.com/controller>
    reportingInstance: <controller>
flowcontrol.apiserver.k8s.io/v1:
  FlowSchema: {metadata: *name, spec: {priorityLevelConfiguration: {name: <workload-low>}}}
  PriorityLevelConfiguration: {metadata: *name, spec: {type: Limited, limited: {limitResponse: {type: <Reject>}}}}
networking.k8s.io/v1:
  IPAddress: {metadata: {name: <192.0.2.1>}, spec: {parentRef: {resource: <services>, name: <example>}}}
  Ingress:
    metadata: *name
    spec:
      rules:
        - host: <example.com>
          http: {paths: [{path: </>, pathType: <Prefix>, backend: {service: {name: <example>, port: {number: 80}}}}]}
  IngressClass: {metadata: *name, spec: {controller: <example.com/ingress>}}
  NetworkPolicy: {metadata: *name, spec: {podSelector: {matchLabels: *app}, policyTypes: [<Ingress>]}}
  ServiceCIDR: {metadata: *name, spec: {cidrs: [<192.0.2.0/24>]}}
node.k8s.io/v1:
  RuntimeClass: {metadata: *name, handler: <runc>}
policy/v1:
  PodDisruptionBudget: {metadata: *name, spec: {minAvailable: 1, selector: {matchLabels: *app}}}
rbac.authorization.k8s.io/v1:
  ClusterRole: *role
  ClusterRoleBinding:
    metadata: *name
    roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: <view>}
    subjects: *subjects
  Role: *role
  RoleBinding:
    metadata: *name
    roleRef: {apiGroup: rbac.authorization.k8s.io, kind: <Role>, name: <example>}
    subjects: *subjects
resource.k8s.io/v1:
  DeviceClass: {metadata: *name, spec: {selectors: [{cel: {expression: <device.driver == 'gpu.example.com'>}}]}}
  ResourceClaim: {metadata: *name, spec: *devices}
  ResourceClaimTemplate: {metadata: *name, spec: {spec: *devices}}
  ResourceSlice:
    metadata: *name
    spec: {driver: <gpu.example.com>, nodeName: <node>, pool: {name: <node>, generation: 1, resourceSliceCount: 1}}
scheduling.k8s.io/v1:
  PriorityClass: {metadata: *name, value: 1000}
storage.k8s.io/v1:
  CSIDriver: {metadata: {name: <disk.example.com>}, spec: {attachRequired: true}}
  CSINode: {metadata: *name, spec: {drivers: [{name: <disk.example.com>, nodeID: <node>}]}}
  CSIStorageCapacity: {metadata: *name, storageClassName: <standard>}
  StorageClass: {metadata: *name, provisioner: <disk.example.com>}
  VolumeAttachment:
    metadata: *name
    spec: {attacher: <disk.example.com>, nodeName: <node>, source: {persistentVolumeName: <volume>}}
  VolumeAttributesClass: {metadata: *name, driverName: <disk.example.com>, parameters: {<key>: <value>}}
