<?xml version="1.0"?>
<!-- Passes a window whose top half is much darker than its bottom half. -->
<opencv_storage><cascade>
  <stageType>BOOST</stageType><featureType>HAAR</featureType>
  <height>24</height><width>24</width>
  <stages><_><stageThreshold>0.5</stageThreshold><weakClassifiers><_>
    <internalNodes>0 -1 0 1.0</internalNodes><leafValues>0 1</leafValues>
  </_></weakClassifiers></_></stages>
  <features><_><rects><_>0 0 24 24 -1.</_><_>0 12 24 12 2.</_></rects></_></features>
</cascade></opencv_storage>
