retries: 3
# A comment.
