howdah_test(window_test howdah_views)
