"use strict";

/** The Go program, in a worker. It takes one call at a time, and a call made while it loads simply waits. */
class Program {
  loaded = false;
  /** @type {Error | undefined} why it takes no more calls */ ended;
  /** @type {{resolve(reply: Reply): void, reject(error: Error): void} | undefined} */ waiting;

  /** @param {string} address @param {(progress: Progress) => void} onProgress */
  constructor(address, onProgress) {
    /** @type {Promise<unknown>} */
    this.turn = this.nextReply().catch(() => {});
    this.worker = new Worker(address);
    this.worker.onerror = () => this.end("The checker could not be loaded.");
    /** @param {MessageEvent<Reply>} event */
    this.worker.onmessage = ({ data: reply }) => {
      if (reply.stopped) return this.end(`The checker has stopped, and nothing was decided: ${reply.stopped}.`);
      this.loaded = true;
      if (reply.progress) onProgress(JSON.parse(reply.progress));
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
