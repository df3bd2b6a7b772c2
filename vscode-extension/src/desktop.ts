import { execFile } from 'node:child_process';
import os from 'node:os';
import { MessageChannel, Worker } from 'node:worker_threads';
import { type ExtensionContext, Uri } from 'vscode';
import 'vscode-languageclient/node';
import { activateOn } from './extension';
import * as git from './git';
import type { Platform } from './platform';

const KUBECTL_SECONDS = 15;
const KUBECTL_MAX_BYTES = 256 << 20;

const desktop: Platform = {
  git,

  async startWorker(folder, wasm, onMessage) {
    const { port1: port, port2 } = new MessageChannel();
    const script = Uri.joinPath(folder, 'desktop.js').fsPath;
    const worker = new Worker(script, { workerData: { wasm, port: port2 }, transferList: [port2] });
    worker.on('error', (error) => onMessage({ crashed: error.message }));
    port.on('message', onMessage);
    return { post: (message) => port.postMessage(message), terminate: () => void worker.terminate() };
  },

  kubectl: (program, args) =>
    new Promise((resolve, reject) => {
      // Windows looks for a program in the current folder first, so that must not be the workspace.
      const options = { cwd: os.homedir(), timeout: KUBECTL_SECONDS * 1000, maxBuffer: KUBECTL_MAX_BYTES };
      const child = execFile(program, args, { ...options, killSignal: 'SIGKILL' }, (error, stdout, stderr) => {
        if (!error) resolve(stdout);
        else if (error.code === 'ENOENT') reject(new Error(`${program} was not found; set crdcheck.kubectlPath`));
        else if (error.killed) reject(new Error(`no answer within ${KUBECTL_SECONDS} seconds`));
        else reject(new Error(stderr.trim() || error.message));
      });
      child.stdin?.end();
    }),
};

export const activate = (context: ExtensionContext) => activateOn(desktop, context);
