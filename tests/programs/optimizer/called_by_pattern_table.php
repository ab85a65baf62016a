<?php
// A function named in a table of patterns gets other types than the direct calls pass.
function cb($m) { return is_array($m) ? 'arr' : 'int'; }
echo cb(1), preg_replace_callback_array(['/a/' => 'cb'], 'xa'), "\n";
