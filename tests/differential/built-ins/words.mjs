// Values for the fields of built-in kinds: those that usually pass, and those that are near a limit.
const split = (text) => text.split(' ');
const byName = (table) =>
  new Map(Object.entries(table).flatMap(([names, values]) => split(names).map((name) => [name, split(values)])));

/** By a field's name, or by `Type.name`. The first half of each list is mostly sound. */
export const STRINGS = byName({
  'ip nameservers externalIPs addresses hostIP loadBalancerIP':
    '192.0.2.1 192.0.2.2 198.51.100.1 2001:db8::1 192.0.2.010 ::ffff:192.0.2.1 2001:DB8::0:1 127.0.0.1 0.0.0.0 fe80::1 224.0.0.1 a.example.com',
  'clusterIP clusterIPs': 'None 10.0.200.1 10.0.200.2 10.0.200.01 2001:db8::1',
  'cidr except loadBalancerSourceRanges':
    '192.0.2.0/24 192.0.2.0/25 0.0.0.0/0 2001:db8::/32 ::/0 192.0.2.7/24 192.0.02.0/28 192.0.2.0/33 192.0.2.1 ::ffff:192.0.2.0/124',
  'path mountPath devicePath': '/data /dev/a a a/b / /a/../b ..a /a//b /a/. a/..',
  'KeyToPath.path DownwardAPIVolumeFile.path ServiceAccountTokenProjection.path subPath subPathExpr directory localhostProfile':
    'a b a/b /a ../a ..a',
  'host hosts hostnames searches externalName':
    'example.com a.example.com web *.example.com example.com. _a.b_c.com . a.*.com 192.0.2.1 __a.com',
  fieldPath:
    "metadata.name metadata.uid metadata.labels['app'] metadata.annotations['A.b/c'] spec.nodeName metadata.labels status.phase spec.host metadata.labels['-'] spec['a']",
  'ObjectFieldSelector.apiVersion': 'v1 v1 v2',
  apiVersion: 'apps/v1 example.com/v1 v1 /v1 a/b/c apps/',
  apiGroup: 'rbac.authorization.k8s.io snapshot.storage.k8s.io example.com',
  kind: 'PersistentVolumeClaim VolumeSnapshot ClusterRole User Group ServiceAccount Role ReplicationController',
  resource: 'limits.cpu requests.memory limits.hugepages-2Mi limits.ephemeral-storage cpu',
  'resourceName ResourceMetricSource.name ContainerResourceMetricSource.name': 'cpu memory storage',
  'ContainerResizePolicy.restartPolicy': 'NotRequired RestartContainer',
  restartPolicy: 'Always Never OnFailure',
  'VolumeMount.name VolumeDevice.name Volume.name': 'data disk state',
  'ResourceClaim.name PodResourceClaim.name': 'gpu web',
  'Sysctl.name': 'net.core.somaxconn kernel.shmmax kernel/sem fs.mqueue.a kernel.msgx a..b',
  'PodOS.name': 'linux windows',
  'key topologyKey matchLabelKeys mismatchLabelKeys': 'app zone metadata.name example.com/a beta.kubernetes.io/os',
  operator: 'In NotIn Exists DoesNotExist',
  'iqn initiatorName': 'iqn.2001-04.com.example:a eui.0123456789abcdef iqn.2001-04.com.example naa.01 iqn.01-04.a:b',
  registry: 'a:1 a:1,b:2 a [::1]:1',
  diskURI: 'https://example.com/a /subscriptions/a',
  runAsUserName: 'user a.com\\user a\\b\\c \\a a@b ...',
  'managedBy controller loadBalancerClass appProtocol finalizers': 'example.com/a kubernetes example.com/a/b /a',
  timeZone: 'UTC Europe/Paris Etc/GMT+1 Local europe/paris Mars/Olympus',
  succeededIndexes: '0 0-2 1,3-4 2-1 1,1 9 1-1 0-1-2',
  'status PodFailurePolicyOnPodConditionsPattern.status': 'True False Unknown',
  add: 'NET_ADMIN CAP_SYS_ADMIN SYS_ADMIN',
  recursiveReadOnly: 'Disabled Enabled IfPossible',
  seLinuxChangePolicy: 'Recursive MountOption',
  trafficDistribution: 'PreferClose PreferSameZone PreferSameNode',
  'whenDeleted whenScaled': 'Retain Delete',
  selectPolicy: 'Max Min Disabled',
  scope: 'Cluster Namespace',
  ipFamilies: 'IPv4 IPv4 IPv6',
  'HPAScalingPolicy.type': 'Pods Percent',
  'MetricSpec.type': 'Resource Pods Object External ContainerResource',
  'MetricTarget.type': 'Utilization Value AverageValue',
  'LimitRangeItem.type': 'Container Pod PersistentVolumeClaim example.com/a',
  'Secret.type':
    'Opaque kubernetes.io/tls kubernetes.io/basic-auth kubernetes.io/ssh-auth kubernetes.io/dockercfg kubernetes.io/service-account-token',
});
STRINGS.set('schedule', [
  ...['*/5 * * * *', '0 0 1,15 JAN-jun mon', '@every 1h', '? 1-5/2 * * 0', '5/10 * * * *', '1,,2 *-3 * * *'],
  ...['60 * * * *', '* * * * 7', '* * * *', '*/0 * * * *', '5-1 * * * *', '@often', 'TZ=UTC 0 * * * *'],
]);

export const PLAIN_STRINGS = split('web web setup http data a');
export const ODD_STRINGS = [
  ...['', '', '', ' a', 'a b', 'None'],
  ...split('Web a_b a.b -a a- 1 1a 80 a/b /a .. % * a=b é a--b example.com/a system-a'),
  ...[15, 16, 63, 64, 253, 254].map((length) => 'a'.repeat(length)),
];

export const INTEGERS = byName({
  'port containerPort hostPort endPort number': '80 81 8080 65535',
  'nodePort healthCheckNodePort': '30001 30002',
  expirationSeconds: '600 3600 599',
  'mode defaultMode': '256 420 511 512',
});
export const ODD_INTEGERS = [-1, 0, 0, 1, 2, 31, 100, 101, 256, 601, 1801, 3601, 65_536, 86_401, 100_001, 2 ** 31 - 1];
export const QUANTITIES = [1, '1', '2', '100m', '1Gi', '4Mi', '1Mi', '1m', 0.5, '0', '-1', '1500m', '3Gi', '0.0001'];
export const COUNTS_OR_NAMES = [1, 2, '25%', 'http', 0, '0%', '100%', '101%', '1', -1, 65_536, '', '1.5%'];

const RESOURCES =
  'cpu memory storage ephemeral-storage hugepages-2Mi example.com/gpu pods requests.cpu limits.memory requests.storage ' +
  'count/pods kubernetes.io/a requests.example.com/gpu hugepages-a services';
/** The keys of a map, by its name. */
export const KEYS = byName({
  'limits requests overhead podFixed hard capacity max min default defaultRequest maxLimitRequestRatio': RESOURCES,
  'data stringData binaryData': 'app tls.crt tls.key username password ssh-privatekey .dockercfg .dockerconfigjson ..a',
  options: 'a kubernetes.io/a a.k8s.io',
});
export const PLAIN_KEYS = split('app zone example.com/a job-name controller-uid beta.kubernetes.io/arch');

const PROFILES = ['runtime/default', 'unconfined', 'localhost/a'];
export const ANNOTATIONS = {
  'container.apparmor.security.beta.kubernetes.io/web': PROFILES,
  'container.apparmor.security.beta.kubernetes.io/other': PROFILES,
  'container.seccomp.security.alpha.kubernetes.io/web': PROFILES,
  'seccomp.security.alpha.kubernetes.io/pod': PROFILES,
  'controller.kubernetes.io/pod-deletion-cost': ['1', '-1', '+1', '01'],
  'kubernetes.io/ingress.class': ['web'],
  'kubernetes.io/service-account.name': ['web'],
  'service.beta.kubernetes.io/load-balancer-source-ranges': ['192.0.2.0/24, 10.0.0.0/8'],
  'service.kubernetes.io/topology-aware-hints': ['auto'],
  'service.kubernetes.io/topology-mode': ['auto', 'Auto'],
  'volume.beta.kubernetes.io/storage-class': ['web'],
  'Example.com/a': ['a'],
};
