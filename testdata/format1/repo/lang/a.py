def one():
    return 1
# A comment.
