<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.loewner.Loewner</id>
  <name>Loewner</name>
  <summary>Explore words as positive operators</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <developer_name>The Loewner contributors</developer_name>
  <description>
    <p>
      In Martha Lewis's model of hyponymy a word is a positive matrix, and "A is a kind of B" is the Löwner order
      between two matrices. Loewner explores WordNet in these terms, composes sentences, scores test sets, plays
      lessons and exports figures for print.
    </p>
  </description>
  <launchable type="desktop-id">org.loewner.Loewner.desktop</launchable>
  <provides>
    <binary>loewner</binary>
    <mediatype>application/x-loewner-project</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.1.0" date="2027-01-02"/>
  </releases>
</component>
