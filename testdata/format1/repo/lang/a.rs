fn one() -> i32 { 1 }
// A comment.
