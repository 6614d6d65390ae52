"use strict";

// Starts a page whose results were found before it was written.
{
  /** @type {{rows: Row[], blockRows: number, blocks: string[], files?: string[]}} */
  const { rows, blockRows, blocks, files } = JSON.parse(one("#data").textContent ?? "");

  /** @param {number} block */
  const bytesOf = async (block) => {
    if (!files) return new Blob([Uint8Array.from(atob(blocks[block]), (c) => c.charCodeAt(0))]);
    const response = await fetch(files[block]);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return response.blob();
  };

  const results = new Results(async (index) => {
    const gzipped = await bytesOf(Math.floor(index / blockRows));
    /** @type {Detail[]} */
    const details = await new Response(gzipped.stream().pipeThrough(new DecompressionStream("gzip"))).json();
    return details[index % blockRows];
  });
  results.load(rows);
  addEventListener("hashchange", () => results.restore());
}
