fun one() = 1
// A comment.
