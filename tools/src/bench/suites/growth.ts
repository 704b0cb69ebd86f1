import { shapes } from "../../shapes/index.js";
import { table } from "../figures.js";
import { costOfProcesses, rewriteCommand } from "../processes.js";
import type { Suite } from "../suite.js";

const heap = ["--max-old-space-size=1024"];
const commands = { speed: rewriteCommand("-O --simd", heap), size: rewriteCommand("-Oz", heap) };

export default {
  title: "Growth on extreme modules",
  async run(progress) {
    const rows = shapes.map(({ name, size, build }) => {
      progress(name);
      const [tenth, whole] = [size / 10, size].map((count) => costOfProcesses(build(count), commands, 1));
      const figures = (["speed", "size"] as const).flatMap((goal) => [
        `${whole[goal].seconds.toFixed(1)} s`,
        `${(whole[goal].seconds / tenth[goal].seconds).toFixed(1)}x`,
        `${Math.round(whole[goal].peakMegabytes)} MB`,
      ]);
      return [`${size.toLocaleString("en-US")} ${name}`, ...figures];
    });
    return `Generated modules, each extreme in one way, go through \`reknit opt --rewrite-all\` with a 1 GB heap and the default
stack. Growth is the time against that of the same shape at a tenth of the size, so 10x or less is linear.

${table(["Module", "`-O --simd`", "Growth", "Memory", "`-Oz`", "Growth", "Memory"], rows)}`;
  },
} satisfies Suite;
