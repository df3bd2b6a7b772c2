import fs from 'node:fs';
import path from 'node:path';
import { temporaryFolder } from '../../support/cli.mjs';

/** Like a cloud's plugin, it takes a while to log in, and then keeps the session in a file. */
const PLUGIN = `#!/bin/sh
cd "$(dirname "$0")"
[ -e session ] || { [ -e token ] && echo 'logged in' >> log && sleep 1 && cp token session; } || { echo 'your login has expired' >&2; exit 1; }
printf '{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": "%s"}}' "$(cat session)"
`;

/** An environment whose kubeconfig reaches `cluster` as `admin` through an exec plugin. */
export function pluginLogin(cluster) {
  const config = JSON.parse(fs.readFileSync(cluster.kubeconfig, 'utf8'));
  const admin = config.users.find(({ name }) => name === 'admin');
  const folder = temporaryFolder({ plugin: PLUGIN, token: admin.user.token });
  const file = (name) => path.join(folder, name);
  fs.chmodSync(file('plugin'), 0o755);
  const exec = {
    apiVersion: 'client.authentication.k8s.io/v1',
    command: file('plugin'),
    interactiveMode: 'IfAvailable',
  };
  admin.user = { exec };
  fs.writeFileSync(file('kubeconfig'), JSON.stringify(config));
  return {
    env: { ...cluster.env, KUBECONFIG: file('kubeconfig') },
    /** It has a line for each login. */
    log: file('log'),
    expire: () => ['token', 'session'].forEach((name) => fs.rmSync(file(name))),
  };
}
