def one
  1
end
# A comment.
