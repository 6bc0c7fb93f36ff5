export const PRICE = 50
// A comment.
