/**
 * Has contenders take turns, and gives each one's measurements by round. Each round starts with the next
 * contender, so that whatever else loads the machine falls on all alike.
 */
export async function takeTurns<Measurement>(
  contenders: readonly (() => Measurement | Promise<Measurement>)[],
  rounds: number,
): Promise<Measurement[][]> {
  const measurements = contenders.map((): Measurement[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const turn of contenders.keys()) {
      const at = (round + turn) % contenders.length;
      measurements[at].push(await contenders[at]());
    }
  }
  return measurements;
}
