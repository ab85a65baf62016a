<?php // Chained reads under isset and ?? on a nullable parameter are silent on the null path
function describe(?array $rows): string {
    return (isset($rows[0][1]) ? 'y' : 'n') . ':' . ($rows[0][1] ?? 'none') . ':' . ($rows[0][2][0] ?? 'none');
}
for ($i = 0; $i < 20; $i++) {
    $full = describe([["a$i", "b$i", ["c$i"]]]);
    $empty = describe($argc > 0 ? null : []);
}
echo $full, "\n", $empty, "\n";
