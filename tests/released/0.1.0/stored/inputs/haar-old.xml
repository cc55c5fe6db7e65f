<?xml version="1.0"?>
<!-- haar.xml in OpenCV's old form. -->
<opencv_storage><edge type_id="opencv-haar-classifier">
  <size>24 24</size>
  <stages><_>
    <trees><_><_>
      <feature><rects><_>0 0 24 24 -1.</_><_>0 12 24 12 2.</_></rects><tilted>0</tilted></feature>
      <threshold>1.0</threshold><left_val>0</left_val><right_val>1</right_val>
    </_></_></trees>
    <stage_threshold>0.5</stage_threshold><parent>-1</parent><next>-1</next>
  </_></stages>
</edge></opencv_storage>
