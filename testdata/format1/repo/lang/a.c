int one(void) { return 1; }
// A comment.
