<?php function one() { return 1; }
// A comment.
