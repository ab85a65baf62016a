howdah_test(teach_test howdah_teach)
