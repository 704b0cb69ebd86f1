// Every Node process and worker of a command loads this first, through NODE_OPTIONS. It is CommonJS, since `--import`
// would change how Node loads the program, and it loads little, since `bench` times it.
import Session = require("./session.cjs");
import passOn = require("./inherit.cjs");
import swapModule = require("./swap.cjs");

const folder = process.env[Session.VARIABLE];
const session = folder === undefined ? undefined : new Session(folder);
const stored = session?.read("plan");

if (session && stored) {
  const plan: Session.Plan = JSON.parse(stored.toString());
  const recorder = plan.counters && new (require("./recorder.cjs"))(session, plan.counters);
  session.report("started");
  passOn(session);
  swapModule(session, plan, (instance) => {
    session.report("instantiated");
    recorder?.add(instance);
  });
  process.on("uncaughtExceptionMonitor", () => {
    const isHandled = process.listenerCount("uncaughtException") > 0 || process.hasUncaughtExceptionCaptureCallback();
    if (!isHandled) session.report("threw");
  });
}
