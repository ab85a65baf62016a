<?php
#[Entity(table: 'rows')]
final class Row extends Base implements Countable {
    use Named { name as protected label; }
    public const int LIMIT = 10, FLOOR = 1;
    public private(set) ?int $id = null { get => $this->id; }
    public function &cells((A&B)|null $filter, int ...$keys): static {}
}
foreach ($rows as $key => [, 'a' => &$first]):
    if ($first?->ok) continue; elseif (!$key) break 1; else { unset($rows[$key]); }
endforeach;
try { $total = match (true) { $a, $b => static fn($c) => $c, default => Row::{'LIMIT'} }; }
catch (A | B) {} finally { (void) ($text |> trim(...)); }
