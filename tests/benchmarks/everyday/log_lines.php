<?php
// Exercises line-oriented text: formatting, splitting, trimming, searching and matching.

$paths = ['/index.html', '/api/users', '/api/orders/list', '/static/app.js', '/Login', '/search'];
$agents = ['Mozilla/5.0 (X11; Linux)', 'curl/8.5', 'Googlebot/2.1'];
$seed = 99;
$traffic = $statuses = $terms = [];
$hash = 0;
for ($round = (int) ($argv[1] ?? 100); $round > 0; $round--) {
    $text = '';
    for ($i = 0; $i < 3000; $i++) {
        $seed = ($seed * 48271) % 2147483647;
        $text .= sprintf("10.0.%d.%d, %02d:%02d:%02d , %s?q=term%d&page=%d, %d, %.3f, %s\n", $seed % 4, $seed % 251,
            $seed % 24, $seed % 60, $i % 60, $paths[$seed % 6], $seed % 300, $i % 9, $seed % 17 ? 200 : 404,
            $seed % 5000 / 1000, $agents[$seed % 7 % 3]);
    }
    $report = [];
    foreach (explode("\n", rtrim($text)) as $line) {
        [$address, $time, $url, $status, $seconds, $agent] = array_map('trim', explode(',', $line));
        if (str_contains($agent, 'bot') || !is_numeric($seconds)) {
            continue;
        }
        $mark = strpos($url, '?');
        $path = strtolower(substr($url, 0, $mark));
        foreach (explode('&', substr($url, $mark + 1)) as $pair) {
            list($name, $value) = explode('=', $pair, 2);
            if ($name == 'q') {
                $terms[$value] = ($terms[$value] ?? 0) + 1;
            }
        }
        $hour = (int) substr($time, 0, 2);
        $traffic[$path][$hour] = ($traffic[$path][$hour] ?? 0) + (float) $seconds;
        $statuses[$status] = ($statuses[$status] ?? 0) + 1;
        if (str_starts_with($path, '/api') && preg_match('/^(\d+)\.(\d+)\.(\d+)\.(\d+)$/', $address, $parts)) {
            $report[] = implode("\t", [str_replace('/', '_', ltrim($path, '/')), $parts[4], ucfirst($agent), $status]);
        }
    }
    $hash = crc32($hash . implode("\n", $report));
}
ksort($traffic);
foreach ($traffic as $path => $hours) {
    printf("%-18s %10.1f\n", $path, array_sum($hours));
}
echo json_encode($statuses), ' ', max($terms), " $hash\n";
