image_width: 96
image_height: 64
camera_name: right
camera_matrix:
  rows: 3
  cols: 3
  data: [100, 0, 48, 0, 100, 32, 0, 0, 1]
distortion_model: plumb_bob
distortion_coefficients:
  rows: 1
  cols: 5
  data: [-0.05, 0, 0, 0, 0]
rectification_matrix:
  rows: 3
  cols: 3
  data: [1, 0, 0, 0, 1, 0, 0, 0, 1]
projection_matrix:
  rows: 3
  cols: 4
  data: [100, 0, 48, -10, 0, 100, 32, 0, 0, 0, 1, 0]
