"use strict";

// The worker's name is its program's. The query is the site's version, which keeps a browser from mixing two builds.
importScripts(`wasm_exec.js${location.search}`);

/** The program is stored gzipped, under a name that no host treats specially, so it is small on every host. */
async function runProgram() {
  const response = await fetch(`${self.name}.bin${location.search}`);
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const program = new Response(response.body.pipeThrough(new DecompressionStream("gzip")), { headers: { "Content-Type": "application/wasm" } });
  const go = new Go();
  await go.run((await WebAssembly.instantiateStreaming(program, go.importObject)).instance);
  throw new Error("it may have run out of memory");
}

runProgram().catch((error) => postMessage({ stopped: error.message }));
