<?php
// Exercises a template renderer: regular expressions with callbacks, filters by name and escaping.

class Renderer
{
    private array $filters = [
        'upper' => 'strtoupper',
        'title' => 'ucwords',
        'escape' => 'htmlspecialchars',
    ];

    public function addFilter(string $name, callable $filter): static
    {
        $this->filters[$name] = $filter;
        return $this;
    }

    public function render(string $template, array $context): string
    {
        $template = preg_replace_callback('/{% for (\w+) in (\w+) %}(.*?){% end %}/s', function ($match) use ($context) {
            $parts = [];
            foreach ($context[$match[2]] as $index => $item) {
                $parts[] = $this->render($match[3], [$match[1] => $item, 'index' => $index + 1] + $context);
            }
            return implode('', $parts);
        }, $template);
        return preg_replace_callback('/{{(.+?)}}/', fn($match) => $this->expand($match[1], $context), $template);
    }

    private function expand(string $expression, array $context): string
    {
        $steps = array_map('trim', explode('|', $expression));
        $value = $context;
        foreach (explode('.', array_shift($steps)) as $name) {
            $value = is_object($value) ? $value->$name : $value[$name] ?? '';
        }
        foreach ($steps as $filter) {
            $value = call_user_func($this->filters[$filter], $value);
        }
        return (string) $value;
    }
}

$renderer = (new Renderer())
    ->addFilter('money', fn($amount) => '$' . number_format($amount, 2))
    ->addFilter('slug', fn($text) => trim(str_replace([' ', '&', '<', '>'], '-', strtolower($text)), '-'))
    ->addFilter('pad', fn($number) => str_pad((string) $number, 4, '0', STR_PAD_LEFT));
$template = <<<'HTML'
    <h1>{{ shop.name | title | escape }}</h1>
    <ul>{% for item in items %}
      <li id="{{ item.title | slug }}">{{ index | pad }}. {{ item.title | escape }}
        <b>{{ item.price | money }}</b> {{ item.unit | upper }} at {{ shop.city }}</li>{% end %}
    </ul>
    HTML;

$hash = $bytes = 0;
for ($page = (int) ($argv[1] ?? 100) * 50; $page > 0; $page--) {
    $items = [];
    for ($i = 0; $i < 20; $i++) {
        $item = new stdClass();
        $item->title = sprintf('Nuts & bolts <size %d>', $page % 50 + $i);
        $item->price = $page * 1.25 + $i;
        $item->unit = $i % 2 ? 'box' : 'bag';
        $items[] = $item;
    }
    $html = $renderer->render($template, ['shop' => ['name' => "tom's hardware", 'city' => 'Graz'], 'items' => $items]);
    $bytes += strlen($html);
    $hash = crc32($hash . substr($html, -200));
}
echo "bytes: $bytes hash: $hash\n";
