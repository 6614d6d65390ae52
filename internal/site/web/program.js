"use strict";

const { worker: WORKER = "", maxBytes: MAX_BYTES } = one("main").dataset;

/** A Go program, in a worker. It takes one call at a time, and a call made while it loads simply waits. */
class Program {
  loaded = false;
  /** @type {Error | undefined} why it takes no more calls */ ended;
  /** @type {{resolve(reply: Reply): void, reject(error: Error): void} | undefined} */ waiting;

  /** @param {"checker" | "exporter"} name @param {HTMLElement} meter where its progress is shown */
  constructor(name, meter) {
    /** @type {Promise<unknown>} */
    this.turn = this.nextReply().catch(() => {});
    this.worker = new Worker(WORKER, { name });
    this.worker.onerror = () => this.end(`The ${name} could not be loaded.`);
    /** @param {MessageEvent<Reply>} event */
    this.worker.onmessage = ({ data: reply }) => {
      if (reply.stopped) return this.end(`The ${name} has stopped, and nothing was decided: ${reply.stopped}.`);
      this.loaded = true;
      if (reply.progress) showProgress(meter, JSON.parse(reply.progress));
      else if (reply.error) this.waiting?.reject(new Error(reply.error));
      else this.waiting?.resolve(reply);
    };
  }

  /** @returns {Promise<Reply>} */
  nextReply() {
    return new Promise((resolve, reject) => (this.waiting = { resolve, reject }));
  }

  /** @param {Call} call */
  ask(call) {
    const reply = this.turn.then(() => {
      if (this.ended) throw this.ended;
      this.worker.postMessage(call);
      return this.nextReply();
    });
    this.turn = reply.catch(() => {});
    return reply;
  }

  /** A computation never looks at its messages, so ending the worker is the only way to stop one. @param {string} why */
  end(why) {
    this.ended = new Error(why);
    this.worker.terminate();
    this.waiting?.reject(this.ended);
  }
}

/** @param {HTMLElement} meter @param {Progress} progress */
function showProgress(meter, { text, fraction }) {
  const [bar, words] = all("progress, span", meter);
  words.textContent = text || "Working…";
  if (fraction === undefined) bar.removeAttribute("value");
  else bar.setAttribute("value", String(fraction));
}

/** @param {unknown} error */
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
