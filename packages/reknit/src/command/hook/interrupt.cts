// A thread that computes or waits runs no timer, but the inspector can interrupt it. As a worker, this file watches over
// the main thread.
import inspector = require("node:inspector");
import threads = require("node:worker_threads");
import Session = require("./session.cjs");

const { Worker } = threads;
const WATCH_MILLISECONDS = 200;

const interrupts = {
  /** Evaluates the expression in each worker of this process. The session must stay open until they have done so. */
  inWorkers(expression: string): inspector.Session {
    const session = new inspector.Session();
    const message = JSON.stringify({ id: 1, method: "Runtime.evaluate", params: { expression } });
    session.connect();
    session.on("NodeWorker.attachedToWorker", ({ params: { sessionId } }) =>
      session.post("NodeWorker.sendMessageToWorker", { sessionId, message }),
    );
    session.post("NodeWorker.enable", { waitForDebuggerOnStart: false });
    return session;
  },

  /** Evaluates the expression in the main thread whenever that leaves a request unanswered. */
  watchMainThread(folder: string, request: string, expression: string): void {
    new Worker(__filename, { workerData: { folder, request, expression }, env: {}, execArgv: [] }).unref();
  },
};

if (require.main === module) {
  const { folder, request, expression } = threads.workerData;
  const session = new Session(folder);
  let wasWaiting = false;
  setInterval(() => {
    const isWaiting = session.has(request);
    if (isWaiting && wasWaiting) {
      const connection = new inspector.Session();
      connection.connectToMainThread();
      connection.post("Runtime.evaluate", { expression });
      connection.disconnect();
    }
    wasWaiting = isWaiting && !wasWaiting;
  }, WATCH_MILLISECONDS);
}

export = interrupts;
