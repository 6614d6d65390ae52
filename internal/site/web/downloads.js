"use strict";

/** @type {Program | undefined} while an export runs */ let exporter;

/** @param {Download[]} downloads @param {(name: string) => Promise<Reply>} fileOf */
function downloadButtons(downloads, fileOf) {
  return downloads.map(({ label, name, isExport }) => {
    const button = actionButton(label, async () => {
      if (isExport && exporter) return;
      one("#download-note").textContent = "";
      try {
        const { bytes = "", note = "" } = await (isExport ? exported(fileOf(name), button) : fileOf(name));
        download(name, bytes);
        one("#download-note").textContent = note;
      } catch (error) {
        if (button.isConnected) one("#download-note").textContent = messageOf(error);
      }
    });
    button.dataset.file = name;
    return button;
  });
}

/** The export has a worker of its own, so that ending it leaves the results. @param {Promise<Reply>} claims @param {HTMLElement} button */
async function exported(claims, button) {
  const meter = one("#exporting");
  const mine = (exporter = new Program("exporter", meter));
  showProgress(meter, { text: "Loading the export for Coq…" });
  meter.hidden = false;
  try {
    return await mine.ask({ kind: "export", claims: (await claims).bytes });
  } finally {
    mine.end("");
    exporter = undefined;
    if (meter.contains(document.activeElement)) button.focus();
    meter.hidden = true;
  }
}

one("#cancel-export").onclick = () => exporter?.end("The export was cancelled.");
