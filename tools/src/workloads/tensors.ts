import { randomIntegers } from "./inputs.js";
import { defineWorkload, requireFresh, type Workload } from "./workload.js";

interface Tensor {
  dataSync(): Float32Array | Int32Array | Uint8Array;
  dispose(): void;
}
type Operation = (...operands: unknown[]) => Tensor;
type Library = Record<string, Operation> & {
  setBackend(name: string): Promise<boolean>;
  tidy(work: () => Tensor[]): Tensor[];
};

/** The library keeps its engine and its kernels in these, which a second copy would share. */
const GLOBALS = ["_tfGlobals", "_tfengine"];

async function loadLibrary(): Promise<Library> {
  for (const name of GLOBALS) Reflect.deleteProperty(globalThis, name);
  const tf = requireFresh<Library>("@tensorflow/tfjs-core/dist/tf-core.node.js");
  requireFresh("@tensorflow/tfjs-backend-wasm/dist/tf-backend-wasm.node.js");
  if (!(await tf.setBackend("wasm"))) throw new Error("the wasm backend of TensorFlow.js did not start");
  return tf;
}

function tensorsOf(tf: Library, ...shapes: number[][]): Tensor[] {
  const random = randomIntegers(31);
  const length = (shape: number[]): number => shape.reduce((a, b) => a * b);
  return shapes.map((shape) =>
    tf.tensor(
      Float32Array.from({ length: length(shape) }, () => random(200) / 100 - 1),
      shape,
    ),
  );
}

/** Two dense layers with normalization. */
function perceptron(tf: Library): () => Tensor[] {
  const [batch, first, second, bias] = tensorsOf(tf, [96, 256], [256, 192], [192, 64], [192]);
  return () => {
    const hidden = tf.relu(tf.add(tf.matMul(batch, first), bias));
    const centered = tf.sub(hidden, tf.mean(hidden, 1, true));
    const normal = tf.mul(centered, tf.rsqrt(tf.add(tf.mean(tf.square(centered), 1, true), 1e-5)));
    return [tf.softmax(tf.matMul(normal, second))];
  };
}

/** The front of a mobile image classifier. */
function classifier(tf: Library): () => Tensor[] {
  const [image, stem, depthwise, pointwise, scale] = tensorsOf(
    tf,
    [1, 160, 160, 3],
    [3, 3, 3, 16],
    [3, 3, 16, 1],
    [1, 1, 16, 16],
    [16],
  );
  const activate = (x: Tensor): Tensor => tf.relu6(tf.add(tf.mul(x, scale), scale));
  return () => {
    let features = activate(tf.conv2d(tf.div(tf.sub(image, 0.5), 0.25), stem, 2, "same"));
    for (let block = 0; block < 3; block++) {
      const filtered = activate(tf.depthwiseConv2d(features, depthwise, 1, "same"));
      features = tf.add(features, tf.conv2d(filtered, pointwise, 1, "same"));
    }
    return [tf.avgPool(tf.maxPool(features, 2, 2, "same"), 2, 2, "same")];
  };
}

function build(name: string, file: string): Workload {
  return defineWorkload({
    name,
    language: "C++",
    jobs: {
      training: "Runs two dense layers with normalization",
      timing: "Runs the front of a mobile image classifier",
    },
    file: `@tensorflow/tfjs-backend-wasm/dist/${file}.wasm`,
    async open(_, input) {
      const tf = await loadLibrary();
      const globals = Object.fromEntries(GLOBALS.map((name) => [name, Reflect.get(globalThis, name)]));
      const infer = (input === "training" ? perceptron : classifier)(tf);
      return {
        async run() {
          Object.assign(globalThis, globals);
          const results = tf.tidy(infer);
          const bytes = Buffer.concat(results.map((each) => new Uint8Array(each.dataSync().buffer)));
          for (const each of results) each.dispose();
          return bytes;
        },
      };
    },
  });
}

export const tensorFlow: Workload = {
  ...build("TensorFlow.js", "tfjs-backend-wasm"),
  simdBuild: build("TensorFlow.js SIMD", "tfjs-backend-wasm-simd"),
};
