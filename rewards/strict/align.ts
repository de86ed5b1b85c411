/** Index pairs, in rising order, that have the greatest total worth. A pair that is worth 0 is never made. */
export function align<Item>(
  expected: readonly Item[],
  given: readonly Item[],
  worth: (expected: Item, given: Item) => number,
): [number, number][] {
  const width = given.length + 1;
  // Each cell holds the most that can be reached from there on.
  const totals = new Array<number>((expected.length + 1) * width).fill(0);
  const total = (row: number, column: number): number => totals[row * width + column] as number;
  for (let row = expected.length - 1; row >= 0; row--) {
    for (let column = given.length - 1; column >= 0; column--) {
      const paired = worth(expected[row] as Item, given[column] as Item) + total(row + 1, column + 1);
      totals[row * width + column] = Math.max(paired, total(row + 1, column), total(row, column + 1));
    }
  }
  const pairs: [number, number][] = [];
  for (let row = 0, column = 0; row < expected.length && column < given.length; ) {
    const gain = worth(expected[row] as Item, given[column] as Item);
    if (gain > 0 && gain + total(row + 1, column + 1) === total(row, column)) pairs.push([row++, column++]);
    else if (total(row + 1, column) > total(row, column + 1)) row++;
    else column++;
  }
  return pairs;
}
