// Inputs and checksums for the programs in AssemblyScript.
let state: u32 = 2463534242;

export function randomWord(): u32 {
  state ^= state << 13;
  state ^= state >> 17;
  state ^= state << 5;
  return state;
}

/** Fills any kind of array with integers of any value, or reals from -1 to 1. */
export function randomize<List>(list: List): List {
  for (let i = 0; i < list.length; i++) {
    if (isFloat<valueof<List>>()) list[i] = <valueof<List>>(<f64>(<i32>randomWord()) / 2147483648.0);
    else list[i] = <valueof<List>>randomWord();
  }
  return list;
}

export function randomRows<Row>(rows: i32, columns: i32): Row[] {
  const made = new Array<Row>();
  for (let i = 0; i < rows; i++) made.push(randomize<Row>(instantiate<Row>(columns)));
  return made;
}

export function digest<List>(list: List): u32 {
  let sum: u32 = 0;
  for (let i = 0; i < list.length; i++) {
    if (isReference<valueof<List>>()) {
      sum ^= digest<valueof<List>>(list[i]);
    } else {
      const bits = reinterpret<u64>(<f64>list[i]);
      sum ^= <u32>(bits ^ (bits >> 32));
    }
    sum = rotl<u32>(sum * 16777619, 13);
  }
  return sum;
}
