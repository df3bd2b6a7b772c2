// A shared link: `#v1=` and the work as JSON, in raw DEFLATE, in base64url. Browsers never send a fragment.
import { MAX_TEXT, parseWork, type Work } from './work.js';

const VERSION = 1;

export async function toFragment(work: Work): Promise<string> {
  const stream = new Blob([JSON.stringify(work)]).stream().pipeThrough(new CompressionStream('deflate-raw'));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return `#v${VERSION}=${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

/** Nothing if the fragment is not a link of ours. An error's message is for the user. */
export async function fromFragment(fragment: string): Promise<Work | undefined> {
  const [, version, data = ''] = /^#v(\d{1,6})=(.*)$/.exec(fragment) ?? [];
  if (version === undefined) return undefined;
  if (Number(version) !== VERSION)
    throw new Error(`This link is version ${version}; this playground reads version ${VERSION}.`);
  try {
    return parseWork(await inflate(data));
  } catch (cause) {
    const tooLarge = `This link unpacks to more than ${MAX_TEXT / 1e6} MB.`;
    throw new Error(cause instanceof RangeError ? tooLarge : 'This link is damaged. It may have been cut short.', {
      cause,
    });
  }
}

async function inflate(data: string): Promise<string> {
  const bytes = Uint8Array.from(atob(data.replaceAll('-', '+').replaceAll('_', '/')), (char) => char.charCodeAt(0));
  // Fed in slices, since each slice is unpacked whole and DEFLATE can grow a thousandfold.
  const SLICE = 4096;
  let fed = 0;
  const slices = new ReadableStream<BufferSource>({
    pull: (stream) => (fed < bytes.length ? stream.enqueue(bytes.subarray(fed, (fed += SLICE))) : stream.close()),
  });
  const reader = slices
    .pipeThrough(new DecompressionStream('deflate-raw'))
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let text = '';
  for (let chunk; !(chunk = await reader.read()).done;) {
    text += chunk.value;
    if (text.length > MAX_TEXT) throw new RangeError('too large');
  }
  return text;
}
