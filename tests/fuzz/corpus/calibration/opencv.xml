<?xml version="1.0"?>
<opencv_storage>
<M1 type_id="opencv-matrix"><data>50 0 32 0 50 24 0 0 1</data></M1>
<M2 type_id="opencv-matrix"><data>50 0 32 0 50 24 0 0 1</data></M2>
<D1 type_id="opencv-matrix"><data>0.1 0 0 0</data></D1>
<D2 type_id="opencv-matrix"><data>0 0 0 0 0</data></D2>
<R type_id="opencv-matrix"><data>1 0 0 0 1 0 0 0 1</data></R>
<T type_id="opencv-matrix"><data>0.1 0 0</data></T>
<imageSize><width>64</width><height>48</height></imageSize></opencv_storage>
