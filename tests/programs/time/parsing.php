<?php
// strtotime's forms, and createFromFormat.
date_default_timezone_set('europe/amsterdam');
$base = gmmktime(10, 20, 30, 1, 31, 2024);
$texts = <<<'TEXTS'
now|today|noon|midnight|yesterday noon|tomorrow 14:00|14:00 tomorrow|noon tomorrow|@86400|@-1.5
+1 day|-2 weeks 3 hours|+1 month|1 year ago|2 days 3 hours ago|next month|last year|third day
monday|next monday|last friday|this wednesday|wednesday|sat 9am|monday next week|sunday this week
next week|first day of next month|last day of february 2023|first monday of march|+500 ms
last fri of next month|second tuesday of 2025-06|+3 weekdays|-7 weekdays|saturday +0 weekdays
4pm|4:08:37 a.m.|12am|T0408|04.08.37.81412|191919|19:19 CEST|t19:19:19-0430|back of 7pm|front of 10
5/12|10/27/2006|2006/12/22|2008-6|78-12-22|8-6-21|30-6-2008|30.6.08|30-June 2008|22DEC78|14 III 1879
June 2008|1978-XII|July 1st, 2008|May-09-78|1814-MAR-17|April 17|17 Apr|March|1978|20080701
2008.197|2008W27|2008-W28-3|10/Oct/2000:13:55:36 -0700|2008:08:07 18:11:31|20080701T22:38:07
2008-07-01T22:35:17.03+08:00|2008-7-1T9:3:37|2024-02-30|2024-03-31 02:30|2024-10-27 02:30
Sat, 13 Mar 2010 11:30:59 -0800|Monday, 15-Aug-2005 15:52:01 UTC|Sun Nov  6 08:49:37 1994
2021-06-01 12:00 America/New_York|2021-06-01 12:00:00Z|-0002-07-26|+81120-02-26|2100-07-01 12:00
May 18 5:01pm|Dec 25 10:00 2020|2020-01-01 GMT+2|1 Jan 1850|2006-12-12 10:00:00.5 +1 week +1 hour
|soon|2024-13-01|25:00|10:00 11:00|2020-01-01 2020-01-02|1 parsec|Mars/Phobos|!
TEXTS;
foreach (preg_split('/[|\n]/', $texts) as $text) {
    $time = strtotime($text, $base);
    echo $text, ' => ', $time === false ? 'false' : date('D Y-m-d H:i:s T', $time), "\n";
}
echo json_encode(date_parse('2006-02-30 10:00:00.5 EDT last day of +1 week x')), "\n";

foreach ([
    ['Y-m-d H:i:s', '2009-02-15 15:16:17'], ['!d/m/y', '15/02/09'], ['Y-z|', '2024-59'],
    ['D, jS M Y g:i A e', 'Tue, 2nd Jan 2024 3:04 PM Asia/Tokyo'], ['U.u', '1700000000.25'],
    [DATE_RFC3339_EXTENDED, '2020-01-02T03:04:05.678-03:30'], ['Y#m?d \a\t H+', '2020/01x02 at 03 rest'],
    ['Y-m-d|', '2023-02-31'], ['Y-m-d', '2020-01'], ['Y-m-d', '2020-01-02 x'], ['H:i', 'ab:cd'],
    ['Y-m-d * H', '2020-01-02 word 7'], ['!Y', '20'], ['h', '13'],
] as [$format, $text]) {
    $date = DateTimeImmutable::createFromFormat($format, $text);
    echo $date ? $date->format('c u e') : 'false', ' ', json_encode(DateTime::getLastErrors()), "\n";
}
