<?xml version="1.0"?>
<opencv_storage>
<M1 type_id="opencv-matrix">
  <rows>3</rows><cols>3</cols><dt>d</dt><data>100 0 48 0 100 32 0 0 1</data>
</M1>
<D1 type_id="opencv-matrix">
  <rows>1</rows><cols>4</cols><dt>d</dt><data>-0.05 0 0 0</data>
</D1>
<M2 type_id="opencv-matrix">
  <rows>3</rows><cols>3</cols><dt>d</dt><data>100 0 48 0 100 32 0 0 1</data>
</M2>
<D2 type_id="opencv-matrix">
  <rows>1</rows><cols>4</cols><dt>d</dt><data>-0.05 0 0 0</data>
</D2>
<R type_id="opencv-matrix">
  <rows>3</rows><cols>3</cols><dt>d</dt><data>1 0 0 0 1 0 0 0 1</data>
</R>
<T type_id="opencv-matrix">
  <rows>3</rows><cols>1</cols><dt>d</dt><data>-100 0 0</data>
</T>
</opencv_storage>
