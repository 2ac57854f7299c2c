<?php
// seed.php SITE: installs WordPress and writes the bakery's posts, people and comments.
define('WP_INSTALLING', true);
$_SERVER['HTTP_HOST'] = '127.0.0.1';
require $argv[1] . '/wp-load.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';

wp_install('Crumb & Kettle', 'maren', 'maren@example.test', false, '', 'rye-and-caraway-1');
update_option('blogdescription', 'Notes from a village bakery');
update_option('permalink_structure', '');
wp_set_current_user(1);
wp_delete_post(1, true);

$users = ['maren' => 1];
foreach ([['Jonas', 'Achterberg', 'editor'], ['Lucia', 'Ferraro', 'author'], ['Noor', 'Haddad', 'contributor'], ['Piet', 'Sandvik', 'subscriber']] as [$first, $last, $role]) {
    $login = strtolower($first);
    $users[$login] = wp_insert_user([
        'user_login' => $login, 'user_pass' => wp_generate_password(), 'user_email' => "$login@example.test",
        'first_name' => $first, 'last_name' => $last, 'role' => $role,
    ]);
}

$categories = [];
foreach (['Bread' => 'Loaves of every kind', 'Events' => 'Classes and markets', 'Pastry' => 'Butter and patience'] as $name => $description) {
    $categories[$name] = wp_insert_term($name, 'category', ['description' => $description])['term_id'];
}

foreach ([
    ['Keeping a sourdough starter', 'maren', 'Bread', 'publish', 'sourdough, basics'],
    ['Cardamom buns', 'lucia', 'Pastry', 'publish', 'spice'],
    ['Saturday market dates', 'jonas', 'Events', 'publish', ''],
    ['Why our rye is so dark', 'lucia', 'Bread', 'publish', 'rye'],
    ['Croissant class for beginners', 'noor', 'Events', 'pending', 'basics'],
    ['Plum tart', 'jonas', 'Pastry', 'draft', 'fruit'],
] as $index => [$title, $author, $category, $status, $tags]) {
    wp_insert_post([
        'import_id' => 101 + $index, 'post_title' => $title, 'post_author' => $users[$author], 'post_status' => $status,
        'post_category' => [$categories[$category]], 'tags_input' => $tags, 'post_date' => '2025-03-1' . $index . ' 08:00:00',
        'post_content' => 'We start at four, while the oven is still warming up.',
    ]);
}

foreach ([
    [101, 'Hedda', 'Mine smells of apples after a week.', 1],
    [101, 'Rafael', 'Can I keep it in the fridge?', 1],
    [102, 'Sunniva', 'I doubled the filling and regret nothing.', 1],
    [103, 'Walter', 'Is there parking near the square?', 0],
    [104, 'Yusuf', 'Do you ship to the islands?', 0],
] as $index => [$postId, $author, $text, $approved]) {
    wp_insert_comment([
        'comment_post_ID' => $postId, 'comment_author' => $author, 'comment_author_email' => strtolower($author) . '@example.test',
        'comment_content' => $text, 'comment_approved' => $approved, 'comment_date' => '2025-04-0' . ($index + 1) . ' 12:00:00',
    ]);
}
