<?php
// HTML, URLs and settings files.

// Prints each call with its result or its exception.
function table(string $function, array ...$calls): void
{
    foreach ($calls as $arguments) {
        echo $function, substr(json_encode($arguments, JSON_PARTIAL_OUTPUT_ON_ERROR), 0, 70), ' ';
        try {
            echo addcslashes(serialize($function(...$arguments)), "\0..\37\177..\377"), "\n";
        } catch (Throwable $error) {
            echo $error::class, ': ', $error->getMessage(), "\n";
        }
    }
}

table('htmlspecialchars', ['<a href="x">\'é&amp;'], ["'", ENT_QUOTES | ENT_HTML5], ['&amp; &#x41; &no; &', ENT_QUOTES, null, false], ["a\xffb"], ["a\xffb", 0]);
table('htmlentities', ['é€<'], ["\xe9\x80", ENT_QUOTES, 'cp1252'], ["fj <\u{20D2}!", ENT_HTML5], ["\x01", ENT_DISALLOWED]);
table('html_entity_decode', ['&eacute;&#8364;&#x27;&apos;&#1;&amp;lt;'], ['&apos;&nvlt;', ENT_QUOTES | ENT_HTML5], ['&euro;&eacute;', 0, 'ISO-8859-1']);
table('htmlspecialchars_decode', ['&lt;&quot;&#39;&eacute;', ENT_COMPAT]);
echo md5(serialize(get_html_translation_table(HTML_ENTITIES))), "\n";
table('strip_tags', ['<p a=">">x</p><!-- <b> --> 1 < 2<?php echo "?>"; ?>y'], ['<B>a</b><br/><i>', ['b', 'br']]);
table('nl2br', ["a\r\n\nb"]);
table('urlencode', ['a b~é*']);
table('rawurldecode', ['a+%41%4']);
table('http_build_query', [['a' => [1, 'k' => 'x y'], 5 => false, 'n' => null], 'p_'], [['a b' => 1.5], '', ';', PHP_QUERY_RFC3986]);
table('parse_url', ['https://u:p@host:8080/a/b?q=1#top'], ['//host'], ['host:80'], ['mailto:a@b'], ['/a:1?'], ['file:///x'], ['http://[::1]/'], ['http:///x'], ['http://h:99999'], ['']);
parse_str('a.b=1&c[]=2&c[x][]=3+4&d[=5&e', $variables);
echo json_encode($variables), "\n";
$settings = <<<'INI'
    ; comment
    name = plain words ; trailing
    enabled = yes
    nothing = null
    [section]
    quoted = "a;\"b\"" 'c'
    list[] = 1
    list[key] = -2
    mask = E_WARNING | 8 & ~2
    INI;
table('parse_ini_string', [$settings], [$settings, true, INI_SCANNER_TYPED], ["a = \"x\" ; y\nb = on", false, INI_SCANNER_RAW]);
