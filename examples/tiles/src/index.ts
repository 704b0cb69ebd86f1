// Cuts a nest into square tiles where no order of its loops can walk every array closely, as in a transpose.
import { option } from "@reknit/ir-core";
import { type Dimension, defineLoopPass, LINE_BYTES, Refusal, strideOf, tile } from "@reknit/loops";

export default defineLoopPass({
  name: "tiles",
  apiVersion: 1,
  description: "Tile transposes",
  options: { size: option.int({ default: 16, min: 2, max: 256, description: "The side of a tile" }) },
  screen: (loop) => loop.children.length > 0,

  runNest({ dimensions, statements, typical }, context) {
    const references = statements.flatMap((statement) => statement.references);
    const stridesFar = (dimension: Dimension): boolean =>
      references.some(
        (each) => each.place.dimensions.includes(dimension) && strideOf(each, dimension, typical) >= LINE_BYTES,
      );
    if (dimensions.length !== 2 || !dimensions.every(stridesFar)) return undefined;

    const tiled = tile(context.schedule, new Map(dimensions.map((each) => [each, context.options.size])));
    const checked = context.check(tiled);
    if (checked instanceof Refusal) return checked;
    context.applied({ code: "tiled", message: "the nest runs tile by tile" });
    return tiled;
  },
});
