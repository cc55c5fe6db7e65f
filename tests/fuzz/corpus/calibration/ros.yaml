image_width: 64
image_height: 48
camera_name: right
camera_matrix:
  data: [50, 0, 32, 0, 50, 24, 0, 0, 1]
distortion_model: equidistant
distortion_coefficients:
  data: [0.1, 0, 0, 0]
rectification_matrix:
  data: [1, 0, 0, 0, 1, 0, 0, 0, 1]
projection_matrix:
  data: [50, 0, 32, -5, 0, 50, 24, 0, 0, 0, 1, 0]
image_width: 64
image_height: 48
camera_name: left
camera_matrix:
  data: [50, 0, 32, 0, 50, 24, 0, 0, 1]
distortion_model: equidistant
distortion_coefficients:
  data: [0.1, 0, 0, 0]
rectification_matrix:
  data: [1, 0, 0, 0, 1, 0, 0, 0, 1]
projection_matrix:
  data: [50, 0, 32, 0, 0, 50, 24, 0, 0, 0, 1, 0]
