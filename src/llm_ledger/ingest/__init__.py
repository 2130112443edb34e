"""From the data folder to one view for each shape. `folder.load` is the way in."""
