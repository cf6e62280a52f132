/** Puts a bot in a seat. If it already has another, the two change places. */
export function withSeated(seats: readonly number[], seat: number, id: number): number[] {
  return seats.map((other, place) => (place === seat ? id : other === id ? (seats[seat] ?? id) : other));
}
