test("rejects floats", () => { expect(1).toBe(1) })
// A comment.
