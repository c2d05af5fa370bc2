<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-loewner-project">
    <comment>Loewner project</comment>
    <sub-class-of type="application/json"/>
    <icon name="org.loewner.Loewner"/>
    <glob pattern="*.loewner"/>
  </mime-type>
</mime-info>
