<?php
define('DB_NAME', 'blog');
define('DB_USER', 'blog');
define('DB_PASSWORD', '');
define('DB_HOST', 'localhost:' . getenv('APP_DATA') . '/db.sock');
define('WP_HOME', 'http://127.0.0.1:' . getenv('APP_PORT'));
define('WP_SITEURL', WP_HOME);
define('WP_DEFAULT_THEME', 'twentytwentyone');
define('WP_HTTP_BLOCK_EXTERNAL', true);
define('AUTOMATIC_UPDATER_DISABLED', true);
define('DISABLE_WP_CRON', true);
$table_prefix = 'wp_';

// Hooks that are set before WordPress loads: no requests, no mail, and no pictures from other hosts.
$hook = fn($function) => [10 => [['function' => $function, 'accepted_args' => 0]]];
$wp_filter = [
    'pre_http_request' => $hook(fn() => new WP_Error('offline', 'Outside traffic is off.')),
    'pre_wp_mail' => $hook('__return_true'),
    'pre_option_show_avatars' => $hook('__return_zero'),
    'wp_resource_hints' => $hook('__return_empty_array'),
    'use_block_editor_for_post' => $hook('__return_false'),
];

require_once ABSPATH . 'wp-settings.php';
