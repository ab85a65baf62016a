<?php
// Debian's Parsedown on a long document. The first argument is the number of sections.
error_reporting(E_ALL & ~E_DEPRECATED);
require '/usr/share/php/Parsedown/autoload.php';

function section(int $n): string
{
    $words = ['count', 'block', 'retain', 'release', 'frame', 'cycle', 'borrow'];
    $word = $words[$n % 7];
    return <<<MARKDOWN
    ## Section $n: the *$word*

    A paragraph with **strong $word**, _emphasis_, `code <$n>`, a [link](http://example.com/$n "Title"),
    an ![image](/$word.png), <http://example.com/?a=$n&b=2>, ~~struck~~ text & an \\*escape\\*.
    A [reference][r$n] and a naïve http://example.com/$word address.

    1. First $word
       - nested item
       - another, with `code`
    2. Second

    > A quote about $word
    > > inside another

    ```php
    echo "$word <b>$n</b>";
    ```

    | Name | Count |
    | :--- | ----: |
    | $word | $n |

    <div class="note">Raw $word</div>

    [r$n]: http://example.com/reference/$n

    ***


    MARKDOWN;
}

$parser = new Parsedown();
echo $parser->text(section(0)), "\n";
$document = implode('', array_map('section', range(1, (int) ($argv[1] ?? 200))));
$html = $parser->text($document);
echo strlen($html), ' ', md5($html), "\n";
echo md5($parser->setSafeMode(true)->setBreaksEnabled(true)->text($document)), "\n";
