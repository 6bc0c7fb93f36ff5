one() { echo 1; }
# A comment.
