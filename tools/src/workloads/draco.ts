import { randomIntegers } from "./inputs.js";
import { defineWorkload, requireFresh } from "./workload.js";

type Attribute = "POSITION" | "NORMAL" | "TEX_COORD";

interface Draco extends Record<Attribute, number> {
  Mesh: new () => object;
  MeshBuilder: new () => {
    AddFacesToMesh(mesh: object, count: number, corners: Uint32Array): void;
    AddFloatAttributeToMesh(mesh: object, kind: number, count: number, size: number, values: Float32Array): void;
  };
  Encoder: new () => {
    SetSpeedOptions(encoding: number, decoding: number): void;
    SetAttributeQuantization(kind: number, bits: number): void;
    EncodeMeshToDracoBuffer(mesh: object, file: object): number;
  };
  DracoInt8Array: new () => { GetValue(index: number): number };
  destroy(object: object): void;
}

interface Mesh {
  readonly pointCount: number;
  readonly corners: Uint32Array;
  readonly attributes: ReadonlyMap<Attribute, Float32Array>;
}

/** A square grid of points, bent by `place`. Each cell gives two triangles, unless it is a hole. */
function surface(
  side: number,
  place: (u: number, v: number) => Partial<Record<Attribute, number[]>>,
  isHole: () => boolean,
): Mesh {
  const points = Array.from({ length: side * side }, (_, at) =>
    place((at % side) / side, Math.floor(at / side) / side),
  );
  const corners = points.flatMap((_, at) =>
    at % side === 0 || at < side || isHole() ? [] : [at, at - 1, at - side, at - 1, at - side - 1, at - side],
  );
  const kinds = Object.keys(points[0]) as Attribute[];
  const attributes = new Map(
    kinds.map((kind) => [kind, Float32Array.from(points.flatMap((point) => point[kind] ?? []))]),
  );
  return { pointCount: points.length, corners: Uint32Array.from(corners), attributes };
}

function terrain(): Mesh {
  const random = randomIntegers(5);
  const height = (u: number, v: number): number => Math.sin(u * 9) * Math.cos(v * 13) * 0.1 + random(100) / 9000;
  return surface(
    150,
    (u, v) => ({ POSITION: [u, height(u, v), v], TEX_COORD: [u, v] }),
    () => random(50) === 0,
  );
}

function shell(): Mesh {
  const place = (u: number, v: number): Record<Attribute, number[]> => {
    const [turn, around, radius] = [u * 6 * Math.PI, v * 2 * Math.PI, 0.2 + u];
    const normal = [Math.cos(around) * Math.cos(turn), Math.sin(around), Math.cos(around) * Math.sin(turn)];
    const centre = [2 * Math.cos(turn), 4 * u, 2 * Math.sin(turn)];
    return { POSITION: centre.map((at, axis) => (at + normal[axis]) * radius), NORMAL: normal, TEX_COORD: [3 * u, v] };
  };
  return surface(110, place, () => false);
}

function encode(draco: Draco, { pointCount, corners, attributes }: Mesh, speed: number): Uint8Array {
  const [mesh, builder, encoder, file] = [
    new draco.Mesh(),
    new draco.MeshBuilder(),
    new draco.Encoder(),
    new draco.DracoInt8Array(),
  ];
  builder.AddFacesToMesh(mesh, corners.length / 3, corners);
  for (const [kind, values] of attributes) {
    builder.AddFloatAttributeToMesh(mesh, draco[kind], pointCount, values.length / pointCount, values);
    encoder.SetAttributeQuantization(draco[kind], kind === "POSITION" ? 14 : 10);
  }
  encoder.SetSpeedOptions(speed, speed);
  const length = encoder.EncodeMeshToDracoBuffer(mesh, file);
  if (length <= 0) throw new Error("Draco could not encode the mesh");
  const bytes = new Uint8Array(length).map((_, at) => file.GetValue(at));
  for (const object of [mesh, builder, encoder, file]) draco.destroy(object);
  return bytes;
}

export const draco = defineWorkload({
  name: "Draco",
  language: "C++",
  jobs: {
    training: "Compresses the mesh of a rough terrain with holes, at speeds 1 and 7",
    timing: "Compresses the mesh of a smooth shell with normals, at speeds 0, 3 and 5",
  },
  file: "draco3d/draco_encoder.wasm",
  async open(_, input) {
    const library = await requireFresh<() => Promise<Draco>>("draco3d/draco_encoder_nodejs.js")();
    const [mesh, speeds] = input === "training" ? [terrain(), [1, 7]] : [shell(), [0, 3, 5]];
    return { run: async () => Buffer.concat(speeds.map((speed) => encode(library, mesh, speed))) };
  },
});
