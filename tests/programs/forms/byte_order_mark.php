<?php
// The mark is output. The file ends in a closing tag and no newline.
echo __LINE__, "\n" ?>