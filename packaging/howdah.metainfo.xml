<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.howdah.howdah</id>
  <name>Howdah</name>
  <summary>See how PHP compiles, counts references and leaks</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>GPL-3.0-only AND MIT</project_license>
  <description>
    <p>
      Howdah is a workbench around a compiler from PHP 8.5 to native code. It shows the source, the
      IR after each pass and the assembly side by side, and runs the real executable. A leaked block
      leads to the retain that was never matched, the pass that wrote it and the PHP expression.
    </p>
  </description>
  <launchable type="desktop-id">howdah.desktop</launchable>
  <provides>
    <binary>howdah</binary>
    <binary>howdahc</binary>
    <mediatype>application/x-howdah-case</mediatype>
    <mediatype>text/x-howdah-ir</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.1.0" date="2026-12-25"/>
  </releases>
</component>
