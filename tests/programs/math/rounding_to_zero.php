<?php
// The sign of a result of zero depends on the number of places.

foreach ([0, 22, 23, 24, -22, -23] as $places) {
    var_dump(round(-1e-244, $places), round(1e-244, $places));
}
