// Hosts Pyodide off the page's thread, so that even `while True` can be stopped.
import type { loadPyodide } from "pyodide";
import { sum } from "../maths/line.ts";
import type { Call, Reply } from "./messages.ts";

const reply = (message: Reply) => self.postMessage(message);
const beside = (name: string) => new URL(name, import.meta.url).href;

async function get(address: string): Promise<Response> {
  // Always ask whether it changed, as the package must be the one that built the page.
  const response = await fetch(address, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${address.split("/").pop()} answered ${response.status}`);
  return response;
}

/** Pyodide reports neither progress nor a failed download, so its files are fetched here. */
async function download(): Promise<Map<string, ArrayBuffer>> {
  const sizes: Record<string, number> = await (await get(beside("sizes.json"))).json();
  const total = sum(Object.values(sizes));
  let received = 0;
  const files = Object.keys(sizes).map(beside).map(async (address) => {
    const counter = new TransformStream<Uint8Array>({
      transform(chunk, next) {
        reply({ kind: "loading", share: (received += chunk.length) / total });
        next.enqueue(chunk);
      },
    });
    const body = (await get(address)).body!.pipeThrough(counter);
    return [address, await new Response(body).arrayBuffer()] as const;
  });
  return new Map(await Promise.all(files));
}

async function start() {
  const [files, module] = await Promise.all([download(), import(beside("pyodide.mjs"))]);
  const network = fetch;
  self.fetch = (address) =>
    Promise.resolve(
      new Response(files.get(String(address)), { headers: { "content-type": "application/wasm" } }),
    );
  const python = await (module.loadPyodide as typeof loadPyodide)({ indexURL: beside(".") });
  self.fetch = network;

  python.setStdin({ error: true });
  const extractDir = python.pyimport("site").getsitepackages().get(0);
  for (const [address, bytes] of files) {
    if (/(libraries\.zip|\.whl)$/.test(address)) python.unpackArchive(bytes, "zip", { extractDir });
  }
  python.FS.writeFile(`${extractDir}/in_page.py`, new Uint8Array(files.get(beside("in_page.py"))!));
  return python.pyimport("in_page");
}

// Started by the first call, so that a failure always has someone to be reported to.
let ready: ReturnType<typeof start> | undefined;

self.onmessage = async ({ data: { id, name, args } }: MessageEvent<Call>) => {
  try {
    const functions = await (ready ??= start());
    reply({ kind: "started", id });
    const value = functions[name]((text: string) => reply({ kind: "printed", id, text }), ...args);
    reply({ kind: "returned", id, value });
  } catch (error) {
    reply({ kind: "unavailable", reason: (error as Error).message.trim().split("\n").pop()! });
  }
};
