#!/usr/bin/env php
<?php
declare(strict_types=1);
namespace A;
echo __LINE__;