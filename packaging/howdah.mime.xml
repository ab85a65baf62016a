<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-howdah-case">
    <comment>Howdah case file</comment>
    <sub-class-of type="application/json"/>
    <icon name="howdah"/>
    <glob pattern="*.howdah"/>
  </mime-type>
  <mime-type type="text/x-howdah-ir">
    <comment>Howdah IR</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.hir"/>
  </mime-type>
</mime-info>
