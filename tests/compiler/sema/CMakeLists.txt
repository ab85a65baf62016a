howdah_test(sema_test howdah_sema)
